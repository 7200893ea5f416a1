left_out:
renamed:
