"""What keys, clicks and the palette do. Nothing here needs a terminal."""
