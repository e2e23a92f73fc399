# An edition may change any key of game.yaml. Build this one with: rulepress build FOLDER -e gm
subtitle: The game master's edition
tags: [gm]
