tags: [gm]
