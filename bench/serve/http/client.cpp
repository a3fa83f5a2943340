#include "serve/http/client.hpp"

#include <curl/curl.h>

#include "support/process.hpp"
#include "support/text.hpp"

namespace pb {
namespace {

std::size_t add_to_text(char* bytes, std::size_t /*size*/, std::size_t count, void* text) {
  constexpr std::size_t most_bytes = 256 << 20;
  return static_cast<std::string*>(text)->append(bytes, count).size() > most_bytes ? 0 : count;
}

}  // namespace

HttpResponse http_fetch(const std::string& url, const std::vector<std::string>& headers,
                        const std::optional<Form>& form) {
  const std::unique_ptr<CURL, decltype(&curl_easy_cleanup)> curl(curl_easy_init(),
                                                                 curl_easy_cleanup);
  const std::unique_ptr<curl_mime, decltype(&curl_mime_free)> parts(curl_mime_init(curl.get()),
                                                                    curl_mime_free);
  std::unique_ptr<curl_slist, decltype(&curl_slist_free_all)> lines(nullptr, curl_slist_free_all);
  for (const std::string& line : headers)
    lines.reset(curl_slist_append(lines.release(), line.c_str()));
  if (form) {
    for (const FormPart& each : *form) {
      curl_mimepart* part = curl_mime_addpart(parts.get());
      curl_mime_name(part, each.name.c_str());
      if (each.file_name) curl_mime_filename(part, each.file_name->c_str());
      curl_mime_data(part, each.content.data(), each.content.size());
    }
    curl_easy_setopt(curl.get(), CURLOPT_MIMEPOST, parts.get());
  }
  std::string head;
  std::string body;
  curl_easy_setopt(curl.get(), CURLOPT_URL, url.c_str());
  curl_easy_setopt(curl.get(), CURLOPT_HTTPHEADER, lines.get());
  if (const auto trusted = env_var("SSL_CERT_FILE"))
    curl_easy_setopt(curl.get(), CURLOPT_CAINFO, trusted->c_str());
  curl_easy_setopt(curl.get(), CURLOPT_NOSIGNAL, 1L);
  curl_easy_setopt(curl.get(), CURLOPT_CONNECTTIMEOUT, 20L);
  curl_easy_setopt(curl.get(), CURLOPT_LOW_SPEED_LIMIT, 1L);
  curl_easy_setopt(curl.get(), CURLOPT_LOW_SPEED_TIME, 120L);
  curl_easy_setopt(curl.get(), CURLOPT_WRITEFUNCTION, add_to_text);
  curl_easy_setopt(curl.get(), CURLOPT_WRITEDATA, &body);
  curl_easy_setopt(curl.get(), CURLOPT_HEADERDATA, &head);
  if (const CURLcode code = curl_easy_perform(curl.get()); code != CURLE_OK)
    return HttpResponse::of("text/plain", curl_easy_strerror(code), 0);

  long status = 0;
  curl_easy_getinfo(curl.get(), CURLINFO_RESPONSE_CODE, &status);
  HttpResponse response{
      static_cast<unsigned>(status), {}, std::make_shared<std::string>(std::move(body))};
  for (const std::string_view line : words_of(head, "\r\n")) {
    if (const std::size_t colon = line.find(':'); colon != std::string_view::npos)
      response.headers[lower_case(line.substr(0, colon))] = trimmed(line.substr(colon + 1));
  }
  return response;
}

}  // namespace pb
