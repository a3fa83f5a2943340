#pragma once

#include "serve/http/form.hpp"

namespace pb {

// A POST if there is a form. `headers` are whole lines. The response's headers are by their names
// in lower case. Its status is 0 if none came, and its body then says why.
HttpResponse http_fetch(const std::string& url, const std::vector<std::string>& headers,
                        const std::optional<Form>& form = {});

}  // namespace pb
