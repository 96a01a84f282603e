"""The Upcard window. Nothing here is public interface."""
