package dictionaries

import "embed"

// Ontologies holds the bundled domain ontologies, one Turtle file a course, as ontologies/NAME.ttl.
// They are model-written.
//
//go:embed ontologies/*.ttl
var Ontologies embed.FS
