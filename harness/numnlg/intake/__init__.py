"""Submissions that the app has accepted, until they are scored and stored."""
