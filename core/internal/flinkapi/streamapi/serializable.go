package streamapi

import (
	"strings"

	"tableplay/core/internal/data/typeinfo"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/lang/jvm/host"
	"tableplay/core/release"
	"tableplay/grammar/source"
)

const invalidProgram = "org.apache.flink.api.common.InvalidProgramException"

const (
	holdsFields = " The object probably contains or references non serializable fields."
	holdsOuter  = " The implementation accesses fields of its enclosing class, which is a common reason for non-serializability." +
		" A common solution is to make the function a proper (non-inner) class, or a static inner class."
)

// checkSerializable refuses the function that is a step's first argument, as Flink's closure cleaner does.
func checkSerializable(c *host.Call) error {
	flaw := c.Program.Unserializable(c.Arg(0))
	if flaw == nil {
		return nil
	}
	return flaw.Refuse(c, cleanerFailure(c, flaw), c.Args[0].Range)
}

// checkStrategy is checkSerializable for the parts of a watermark strategy.
func checkStrategy(c *host.Call, strategy watermarkStrategy, at source.Range) error {
	for _, part := range []host.Value{strategy.assigner, strategy.generator} {
		flaw := c.Program.Unserializable(part)
		if flaw == nil {
			continue
		}
		failure := cleanerFailure(c, flaw)
		if flaw.Lambda != "" && !strategy.supplied && part == strategy.assigner {
			failure.Message = "The implementation of the TimestampAssignerSupplier is not serializable." + holdsFields
		}
		return flaw.Refuse(c, failure, at)
	}
	return nil
}

func cleanerFailure(c *host.Call, flaw *host.Flaw) *diag.Failure {
	const formatter = "java.time.format.DateTimeFormatter"
	switch {
	case flaw.Lambda != "":
		return flaw.Cause(diag.Reject(invalidProgram, "Object %s%s is not serializable", flaw.Lambda, host.Identity))
	case host.ClassOf(flaw.Blamed) == formatter && c.Job.Has(release.HelpfulNullPointers): // as on Java 17, whose modules are closed
		return diag.Reject("java.lang.reflect.InaccessibleObjectException", "Unable to make field private final %sBuilder$CompositePrinterParser "+
			`%[1]s.printerParser accessible: module java.base does not "opens java.time.format" to unnamed module %s`, formatter, host.Identity)
	}
	subject, reason := host.ToString(flaw.Blamed), holdsFields
	if object, ok := flaw.Blamed.(host.Instance); ok {
		for _, super := range object.Supertypes() {
			if name := typeinfo.SimpleName(super.Name); super.Class == nil && strings.HasSuffix(name, "Function") {
				subject = "The implementation of the " + name
				break
			}
		}
	}
	if flaw.IsOuter {
		reason = holdsOuter
	}
	return flaw.Cause(diag.Reject(invalidProgram, "%s is not serializable.%s", subject, reason))
}
