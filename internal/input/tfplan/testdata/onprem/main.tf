locals { admin = "projects/ml-prod/locations/global/memberships/admin" }

resource "google_gkeonprem_vmware_cluster" "shop" {
  name                     = "shop"
  location                 = "us-west1"
  admin_cluster_membership = local.admin
  on_prem_version          = "1.30.0-gke.1930"
  enable_control_plane_v2  = true
  control_plane_node {}
  network_config {
    pod_address_cidr_blocks     = ["192.168.0.0/16"]
    service_address_cidr_blocks = ["10.96.0.0/20"]
    host_config {
      dns_servers = ["10.0.0.2"]
      ntp_servers = ["10.0.0.3"]
    }
    static_ip_config {
      ip_blocks {
        netmask = "255.255.255.0"
        gateway = "10.0.0.1"
        dynamic "ips" {
          for_each = [11, 12]
          content { ip = "10.0.0.${ips.value}" }
        }
      }
    }
    control_plane_v2_config {
      control_plane_ip_block {
        netmask = "255.255.255.0"
        gateway = "10.0.0.1"
        ips { ip = "10.0.0.10" }
      }
    }
  }
  load_balancer {
    vip_config {
      control_plane_vip = "10.0.0.50"
      ingress_vip       = "10.0.0.60"
    }
    metal_lb_config {
      address_pools {
        pool      = "main"
        addresses = ["10.0.0.60-10.0.0.69"]
      }
    }
  }
}

resource "google_gkeonprem_vmware_node_pool" "web" {
  name           = "web"
  location       = "us-west1"
  vmware_cluster = google_gkeonprem_vmware_cluster.shop.name
  config {
    image_type           = "cos_cgv2"
    replicas             = 2
    enable_load_balancer = true
  }
}

resource "google_gkeonprem_vmware_admin_cluster" "admin" {
  name            = "admin"
  location        = "us-west1"
  on_prem_version = "1.30"
  network_config {
    pod_address_cidr_blocks     = ["192.168.0.0/16"]
    service_address_cidr_blocks = ["10.96.232.0/24"]
    dhcp_ip_config { enabled = true }
  }
  proxy { url = "http://me:hush@proxy.example.com" }
}

resource "google_gkeonprem_bare_metal_cluster" "edge" {
  name                     = "edge"
  location                 = "us-west1"
  admin_cluster_membership = local.admin
  bare_metal_version       = "1.30.0"
  network_config {
    island_mode_cidr {
      pod_address_cidr_blocks     = ["192.168.0.0/16"]
      service_address_cidr_blocks = ["10.96.0.0/20"]
    }
  }
  control_plane {
    control_plane_node_pool_config {
      node_pool_config {
        node_configs { node_ip = "10.1.0.2" }
      }
    }
  }
  load_balancer {
    port_config { control_plane_load_balancer_port = 443 }
    vip_config {
      control_plane_vip = "10.1.0.50"
      ingress_vip       = "10.1.0.60"
    }
    manual_lb_config { enabled = true }
  }
  storage {
    lvp_node_mounts_config {
      path          = "/mnt/disks"
      storage_class = "disks"
    }
    lvp_share_config {
      lvp_config {
        path          = "/mnt/share"
        storage_class = "share"
      }
    }
  }
}

resource "google_gkeonprem_bare_metal_node_pool" "rack" {
  name               = "rack"
  location           = "us-west1"
  bare_metal_cluster = google_gkeonprem_bare_metal_cluster.edge.id
  node_pool_config {
    node_configs { node_ip = "10.1.0.2" }
  }
}

resource "google_gkeonprem_bare_metal_admin_cluster" "admin" {
  name               = "metal-admin"
  location           = "us-west1"
  bare_metal_version = "1.30.0"
}
