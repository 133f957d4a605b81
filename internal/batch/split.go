package batch

import "iter"

// Split yields the items in order, in runs of at most maxItems whose sizes add up to at most maxBytes.
// An item that is larger than that goes alone.
func Split[T any](items []T, maxItems, maxBytes int, size func(T) int) iter.Seq[[]T] {
	return func(yield func([]T) bool) {
		for rest := items; len(rest) > 0; {
			n, bytes := 1, size(rest[0])
			for ; n < min(len(rest), maxItems); n++ {
				if bytes += size(rest[n]); bytes > maxBytes {
					break
				}
			}
			if !yield(rest[:n:n]) {
				return
			}
			rest = rest[n:]
		}
	}
}
