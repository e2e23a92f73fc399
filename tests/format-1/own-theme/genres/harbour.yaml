title: Harbour
