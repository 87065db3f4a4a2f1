package release

// What differs in the connectors. Their options are listed by release in package connector.
var (
	// OneFactoryInterface looks a connector up by its name alone, and then asks whether it reads or writes.
	OneFactoryInterface = Since(1, 20)
	// LegacyConnectorProperties is the Kafka and JDBC connectors that 'connector.type' names.
	LegacyConnectorProperties = Before(1, 20)
	// FullDatagen has number-of-rows and null-rate, makes values of every type, and checks its options.
	FullDatagen = Since(1, 20)
	// DatagenCollectionLengths lets the option length apply to arrays, maps and multisets.
	DatagenCollectionLengths = Since(2, 2)
	// KafkaSinkNeedsPrefix is Kafka's sink having no default prefix for its transactions.
	KafkaSinkNeedsPrefix = Since(2, 2)
)
