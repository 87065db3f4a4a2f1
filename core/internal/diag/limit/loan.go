package limit

// A function of the program's, or a pattern, is lent work for each call, in proportion to the text that it is handed.
// What it uses of a loan is paid for in shares, which records earn. So work that is linear in the text costs the
// budget nothing, while calls that outnumber the records by far run out of shares.
const (
	workPerCall = 2_000
	workPerByte = 200
	// largestLoan keeps an endless loop over a huge text to seconds.
	largestLoan = 50_000_000

	// sharesPerLoan is the price of using a loan up.
	sharesPerLoan   = 1 << 16
	sharesPerRecord = 2 * sharesPerLoan
	sharesAtStart   = 4 * sharesPerLoan
)

type loan struct {
	shares int64
	// due is what the open call's text entitles it to, or 0 between calls, and lent is as much of it as the shares cover.
	due, lent int64
	// before is what the budget had when the call began. Withheld is the part of it that no single call may take.
	before, withheld int64
}

// Lend opens a loan for a call on so many bytes, and reports whether the caller has to [Budget.Settle] it.
// A call within another shares that one's loan.
func (b *Budget) Lend(bytes int) bool {
	l := &b.loan
	if l.due > 0 || b.left < 0 {
		return false
	}
	l.due = min(workPerCall+workPerByte*int64(bytes), largestLoan)
	l.lent = l.due * min(l.shares, sharesPerLoan) / sharesPerLoan
	l.before, l.withheld = b.left, max(0, b.left-b.size)
	b.left += l.lent - l.withheld
	return true
}

// Settle closes the loan. Work beyond what the text accounts for is held against the suspect.
func (b *Budget) Settle(suspect Suspect) {
	l := &b.loan
	spent := max(0, l.before+l.lent-l.withheld-b.left)
	used := min(spent, l.lent)
	l.shares -= used * sharesPerLoan / l.due
	b.spentOn[suspect] += max(0, spent-l.due)
	if b.left >= 0 {
		b.left = l.before - (spent - used)
	}
	l.due, l.lent = 0, 0
}

// LoopFloor returns what is left of the budget once a loop that starts now has done all that a loop may.
func (b *Budget) LoopFloor() int64 { return b.left - LoopWork - b.loan.lent }
