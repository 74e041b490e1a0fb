"""What a table keeps: its roster, its rulings and its fights, on the device and in files."""
