sshPrivateKeyPath: keys/depot
---
apiVersion: v1
kind: Namespace
metadata:
  name: cluster-depot
---
apiVersion: baremetal.cluster.gke.io/v1
kind: Cluster
metadata:
  name: depot
  namespace: cluster-depot
spec:
  type: user
  anthosBareMetalVersion: 1.33.100-gke.89
  gkeConnect:
    projectID: retail-edge
  controlPlane:
    nodePoolSpec:
      nodes:
        - address: 10.50.0.11
  clusterNetwork:
    pods:
      cidrBlocks: [10.128.0.0/16, "fd00:1::/112"]
    services:
      cidrBlocks: [10.112.0.0/20]
  loadBalancer:
    mode: bundled
    vips:
      controlPlaneVIP: 10.50.0.10
      ingressVIP: 10.50.0.100
    addressPools:
      - name: services
        addresses: [10.50.0.100-10.50.0.119]
  proxy:
    url: http://proxy.example.com:3128
---
apiVersion: baremetal.cluster.gke.io/v1
kind: NodePool
metadata:
  name: sorters
  namespace: cluster-depot
spec:
  clusterName: depot
  nodes:
    - address: 10.50.0.21
    - address: 10.50.0.22
