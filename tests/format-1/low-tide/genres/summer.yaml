title: Summer
