"""What the pages are drawn with. Users' text reaches the browser only as text, never as HTML or Markdown."""
