"""Programmer's Nightmare in words and pictures."""
