"""Skills as data: what one is, all of ours, and corrections to them."""
