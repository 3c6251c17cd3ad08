#include "report/report.hpp"

namespace sim {

const std::vector<CounterField>& counter_fields() {
  static const std::vector<CounterField> fields = {
      {"global_load_requests", &Counters::global_load_requests},
      {"global_load_sectors", &Counters::global_load_sectors},
      {"global_load_bytes", &Counters::global_load_bytes},
      {"global_store_requests", &Counters::global_store_requests},
      {"global_store_sectors", &Counters::global_store_sectors},
      {"global_store_bytes", &Counters::global_store_bytes},
      {"global_atomics", &Counters::global_atomics},
      {"shared_load_requests", &Counters::shared_load_requests},
      {"shared_load_wavefronts", &Counters::shared_load_wavefronts},
      {"shared_load_conflicts", &Counters::shared_load_conflicts},
      {"shared_load_lanes", &Counters::shared_load_lanes},
      {"shared_store_requests", &Counters::shared_store_requests},
      {"shared_store_wavefronts", &Counters::shared_store_wavefronts},
      {"shared_store_conflicts", &Counters::shared_store_conflicts},
      {"shared_store_lanes", &Counters::shared_store_lanes},
      {"shared_atomics", &Counters::shared_atomics},
      {"shared_atomic_requests", &Counters::shared_atomic_requests},
      {"shared_atomic_wavefronts", &Counters::shared_atomic_wavefronts},
      {"remote_shared_requests", &Counters::remote_shared_requests},
      {"remote_shared_bytes", &Counters::remote_shared_bytes},
      {"cluster_barriers", &Counters::cluster_barriers},
      {"shuffles", &Counters::shuffles},
      {"barriers", &Counters::barriers},
      {"constant_load_lanes", &Counters::constant_load_lanes},
      {"matrix_multiply_adds", &Counters::matrix_multiply_adds},
      {"async_copy_bytes", &Counters::async_copy_bytes},
      {"overlapped_copy_bytes", &Counters::overlapped_copy_bytes},
      {"bulk_load_bytes", &Counters::bulk_load_bytes},
      {"bulk_store_bytes", &Counters::bulk_store_bytes},
      {"producer_load_bytes", &Counters::producer_load_bytes},
      {"warpgroup_multiply_adds", &Counters::warpgroup_multiply_adds},
      {"overlapped_multiply_adds", &Counters::overlapped_multiply_adds},
  };
  return fields;
}

Counters& Counters::operator+=(const Counters& more) {
  for (const CounterField& field : counter_fields()) this->*field.member += more.*field.member;
  return *this;
}

}  // namespace sim
