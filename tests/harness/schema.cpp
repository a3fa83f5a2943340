#include <valijson/adapters/nlohmann_json_adapter.hpp>
#include <valijson/schema.hpp>
#include <valijson/schema_parser.hpp>
#include <valijson/validator.hpp>

#include "harness/bench.hpp"

namespace pb::test {

std::string schema_errors(const Json& record) {
  using valijson::adapters::NlohmannJsonAdapter;
  const Json document = Json::parse(read(PB_SOURCE_DIR "/results/schema.json"));
  valijson::Schema schema;
  valijson::SchemaParser().populateSchema(NlohmannJsonAdapter(document), schema);
  valijson::ValidationResults results;
  if (valijson::Validator().validate(schema, NlohmannJsonAdapter(record), &results)) return "";

  std::string errors;
  for (const auto& error : results) {
    for (const std::string& step : error.context) errors += step;
    errors += ": " + error.description + "\n";
  }
  return errors;
}

}  // namespace pb::test
