"""Our additions to CommonMark, as rules and token passes for markdown-it."""
