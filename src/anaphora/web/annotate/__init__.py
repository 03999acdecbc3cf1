"""The annotation app: a project in one SQLite file, the routes over it, and the page in static/."""
