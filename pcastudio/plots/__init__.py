"""What each plot shows, as plain data; no toolkit."""
