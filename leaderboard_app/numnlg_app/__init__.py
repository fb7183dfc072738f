"""The Streamlit leaderboard. Every figure it shows comes from the `numnlg` library."""
