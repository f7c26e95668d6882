package modelstore

import "errors"

// Mode says whether to mark by meaning. It is a flag's value.
type Mode string

const (
	// Auto uses the model if it is installed or can be fetched, and otherwise marks by words.
	Auto Mode = "auto"
	// On fails without the model.
	On Mode = "on"
	// Off touches neither the model nor the network.
	Off Mode = "off"
)

// Set refuses anything but the three modes.
func (m *Mode) Set(value string) error {
	if mode := Mode(value); mode != Auto && mode != On && mode != Off {
		return errors.New("it must be auto, on or off")
	}
	*m = Mode(value)
	return nil
}

func (m *Mode) String() string { return string(*m) }

// Type names the value in help.
func (m *Mode) Type() string { return "auto|on|off" }
