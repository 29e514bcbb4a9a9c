"""The guided first hand, the lessons and their exercises, and a page for each principle."""
