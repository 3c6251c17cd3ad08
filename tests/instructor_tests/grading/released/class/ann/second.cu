blank starter
