coin: 21 mm
touch_tolerance: 25%
