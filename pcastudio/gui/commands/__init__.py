"""What the menus do. Each class holds the commands on one subject."""
