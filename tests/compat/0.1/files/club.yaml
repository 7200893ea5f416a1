Club rules

Full reaction: 20 // agreed in May
any_order:true
compounds:
	- NO
