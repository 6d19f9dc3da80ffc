"""Text that a careless page, terminal or spreadsheet would obey."""

MARKUP = "</script><script>alert(1)</script><img src=x onerror=alert(2)>"
HOSTILE = f"=HYPERLINK(1) {MARKUP} \x1b]0;title\x07 \u202e"
SPELLED_OUT = rf"=HYPERLINK(1) {MARKUP} \x1b]0;title\x07 \u202e"
