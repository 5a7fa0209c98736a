return { points = 5 }
