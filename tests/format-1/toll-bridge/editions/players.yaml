tags: [players]
