package shop

// Command is one request of a till to the stock server.
type Command struct {
	Verb string
	Arg  int
}

type phase int

const (
	connected phase = iota
	greeted
	signedIn
	counting
	suspended
)

const (
	protocolVersion = 3
	firstManager    = 9000
	lastManager     = 9099
)

// Serve runs a till's session, and returns how many commands it refused.
func Serve(commands []Command) (refused int) {
	state, manager, scans := connected, false, 0
	for _, c := range commands {
		switch {
		case c.Verb == "QUIT":
			return refused
		case state == connected && c.Verb == "HELLO" && c.Arg == protocolVersion:
			state = greeted
		case state == greeted && c.Verb == "LOGIN":
			state, manager = signedIn, c.Arg >= firstManager && c.Arg <= lastManager
		case state == signedIn && c.Verb == "COUNT" && manager:
			state, scans = counting, 0
		case state == counting && c.Verb == "SCAN":
			scans++
		case state == counting && c.Verb == "HOLD" && scans > 0:
			state = suspended
		case state == counting && c.Verb == "DONE":
			state = signedIn
		case state == suspended && c.Verb == "DONE":
			panic("planted bug: a suspended count is committed")
		default:
			refused++
		}
	}
	return refused
}
