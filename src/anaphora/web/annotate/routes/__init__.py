"""The API that the page uses. Each route that changes anything commits before it answers."""
