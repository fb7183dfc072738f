"""Streamlit's options for a light and a dark theme. The reader's system setting chooses between them."""

THEME = {
    "theme.baseFontSize": 15,
    "theme.baseRadius": "0.4rem",
    "theme.headingFontSizes": ["2rem", "1.4rem", "1.15rem", "1rem", "1rem", "1rem"],
    "theme.paddingTop": "1.5rem",
    "theme.paddingBottom": "4rem",
    "theme.metricValueFontSize": "1.7rem",
    "theme.linkUnderline": False,
    "theme.light.primaryColor": "#1f5fbf",
    "theme.light.linkColor": "#1f5fbf",
    "theme.light.textColor": "#1d2330",
    "theme.light.secondaryBackgroundColor": "#f3f5f8",
    "theme.light.codeTextColor": "#1d2330",
    "theme.dark.primaryColor": "#4a8be8",
    "theme.dark.linkColor": "#86b6ff",
    "theme.dark.textColor": "#e8ebf1",
    "theme.dark.backgroundColor": "#11151c",
    "theme.dark.secondaryBackgroundColor": "#1d232e",
    "theme.dark.codeTextColor": "#e8ebf1",
}
