cluster_id        = "projects/ml-prod/locations/us-central1-b/clusters/train"
name              = "cpu"
machine_type      = "n2-standard-16"
static_node_count = 2
reservation_affinity = {
  consume_reservation_type = "SPECIFIC_RESERVATION"
  specific_reservations    = [{ name = "batch" }]
}
