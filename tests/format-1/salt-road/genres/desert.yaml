title: Desert
description: Sand in everything.
theme: fantasy
attributes: [Thirst]
