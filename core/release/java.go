package release

// What differs because 1.11 is recorded on Java 8, and the later releases on Java 17.
var (
	// JVMNamesModules is the wording of a ClassCastException that names each class's module and loader.
	JVMNamesModules = Since(1, 20)
	// HelpfulNullPointers is a NullPointerException that says what was null.
	HelpfulNullPointers = Since(1, 20)
	// IndexErrorsGiveLength is the wording "Index 3 out of bounds for length 2", and its kin for strings.
	IndexErrorsGiveLength = Since(1, 20)
	// NumberFormatMessages is a BigDecimal that says what is wrong with a text.
	NumberFormatMessages = Since(1, 20)
	// AnglesByOneProduct converts degrees and radians with one multiplication.
	AnglesByOneProduct = Since(1, 20)
)
