"""The GM's table: a JSON API, and the page that uses it."""
