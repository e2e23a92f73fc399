subtitle: The pocket edition, with magic and healers
paper: a5
columns: 1
with: [magic, healers]
