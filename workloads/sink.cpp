#include "workloads/sink.h"

#include <algorithm>
#include <cstdlib>
#include <new>

#include "workloads/inputs/checksum.h"

namespace strbench {

Probe::Probe(Sink& sink) : sink_(sink) { sink_.probe_ = this; }

Probe::~Probe() { sink_.probe_ = nullptr; }

Sink::Sink(Scale scale) : scale_(scale) { grow(kFirstCapacity); }

Sink::~Sink() { std::free(bytes_); }

// By realloc, since whatever comes from operator new counts as the contender's.
void Sink::grow(std::size_t extra) {
  const std::size_t capacity = std::max(size_ + extra, 2 * capacity_);
  void* bytes = std::realloc(bytes_, capacity);
  if (bytes == nullptr) throw std::bad_alloc();
  bytes_ = static_cast<char*>(bytes);
  capacity_ = capacity;
}

std::string Sink::formatted_numbers() const {
  std::string formatted;
  for (std::size_t i = 0; i < number_count_; ++i) {
    if (i > 0) formatted += ' ';
    formatted += std::to_string(numbers_[i]);
  }
  return formatted;
}

std::string Sink::output() const { return std::string(bytes_, size_) + formatted_numbers(); }

std::string Sink::digest() const {
  Checksum checksum;
  checksum.add({bytes_, size_});
  checksum.add(formatted_numbers());
  return checksum.hex();
}

}  // namespace strbench
