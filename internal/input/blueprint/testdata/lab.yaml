blueprint_name: lab

vars:
  project_id: # set for each deployment
  deployment_name: lab
  region: us-central1
  zone: $(vars.region)-a
  reservation:
  machine_type: n1-standard-8
  nodes: 1
  scripts: $(ghpc_stage("./scripts"))

deployment_groups:
- group: base
  modules:
  - id: net
    source: modules/network/vpc
  - id: cluster
    source: modules/scheduler/gke-cluster
    use: [net]
    settings:
      name_suffix: east
- group: compute
  modules:
  - id: Work_Pool
    source: modules/compute/gke-node-pool
    use: [cluster]
    settings:
      zones: [$(vars.zone)]
      static_node_count: $(vars.nodes * 2)
      reservation_affinity:
        consume_reservation_type: SPECIFIC_RESERVATION
        specific_reservations:
        - name: $(vars.reservation)
      additional_networks:
        $(concat([{network=net.network_name}],
          net.more))
