"""Cards and calls as other people and programs keep them."""
