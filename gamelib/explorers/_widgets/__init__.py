"""The widgets of an explorer, which a user never calls."""
