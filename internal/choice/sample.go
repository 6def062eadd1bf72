package choice

// Sample returns what the seed chooses at a place.
func (d *Domain) Sample(at *Place) Value { _ = at; return d.Simplest() }
