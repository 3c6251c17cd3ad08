right b
