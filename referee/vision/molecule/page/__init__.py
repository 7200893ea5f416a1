"""Where the page lies in a photo, and what lies on it."""
