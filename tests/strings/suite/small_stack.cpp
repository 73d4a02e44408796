#include "tests/strings/suite/small_stack.h"

#include <pthread.h>

#include <exception>
#include <system_error>

namespace strbench::strings {
namespace {

struct Job {
  const std::function<void()>& action;
  std::exception_ptr error;
};

void* run_job(void* argument) {
  Job& job = *static_cast<Job*>(argument);
  try {
    job.action();
  } catch (...) {
    job.error = std::current_exception();
  }
  return nullptr;
}

void require_success(int status) {
  if (status != 0) throw std::system_error(status, std::generic_category(), "pthread");
}

}  // namespace

// std::thread cannot be given a stack size.
void run_on_stack(std::size_t stack_bytes, const std::function<void()>& action) {
  Job job{action};
  pthread_attr_t attributes;
  pthread_t thread;
  require_success(pthread_attr_init(&attributes));
  require_success(pthread_attr_setstacksize(&attributes, stack_bytes));
  require_success(pthread_create(&thread, &attributes, run_job, &job));
  require_success(pthread_join(thread, nullptr));
  require_success(pthread_attr_destroy(&attributes));
  if (job.error) std::rethrow_exception(job.error);
}

}  // namespace strbench::strings
