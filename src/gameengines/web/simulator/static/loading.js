// The form comes with presets in it, so it is hidden until main.js has put the player's work back, or has failed.
document.documentElement.classList.add("loading");
addEventListener("DOMContentLoaded", () => document.documentElement.classList.remove("loading"));
