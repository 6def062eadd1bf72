package shop

// Config has 60 settings.
type Config struct{ Web, Search, Billing, Mail, Stock Service }

// Service is the settings of one service.
type Service struct {
	Pool  Pool
	Retry Retry
	Queue Queue
}

// Pool sizes a pool of connections.
type Pool struct{ Min, Max, Idle, Lifetime uint8 }

// Retry shapes a backoff.
type Retry struct{ Attempts, Base, Cap, Jitter uint8 }

// Queue sizes a queue.
type Queue struct{ Depth, Batch, Linger, Readers uint16 }

// Plan returns how many workers a configuration needs.
func Plan(c Config) int {
	workers := int(c.Web.Pool.Max) + int(c.Search.Queue.Readers)
	if c.Mail.Retry.Attempts == 0 {
		workers++
	}
	if jitter := c.Stock.Retry.Jitter; jitter >= 80 && jitter < 96 {
		if c.Web.Pool.Idle/16 == 11 {
			if batch := c.Billing.Queue.Batch; batch >= 20480 && batch < 24576 {
				if c.Search.Retry.Cap>>4 == 9 {
					panic("planted bug: the retries of two services resonate")
				}
				workers += 4
			}
			workers += 2
		}
		workers++
	}
	return workers
}
