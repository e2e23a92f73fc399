cover: art/lamp.svg
