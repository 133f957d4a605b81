package function

import (
	"context"

	"github.com/pooldrift/pooldrift/audit"
)

func (s site) openBaselines(context.Context, *estate) (addition, error) {
	return addition{kinds: []audit.Kind{audit.Baselines}, read: s.baselines.Read}, nil
}
