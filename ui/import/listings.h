#pragma once

#include "ui/import/import_session.h"
#include "ui/import/listing.h"

/// What the import dialog shows, as listings. Each keeps alive what it reads.
namespace shardlab::ui {

[[nodiscard]] Listing filesListing(const ImportSession& session);
/// The first rows of a data file with their types, or what was found in another kind.
[[nodiscard]] Listing previewListing(const std::shared_ptr<const SourceFile>& source);
[[nodiscard]] QString describeSource(const SourceFile& source);
[[nodiscard]] Listing tablesListing(ImportSession& session);
[[nodiscard]] Listing statementsListing(const std::shared_ptr<const Imported>& imported);
[[nodiscard]] QString describeStatements(const Imported& imported);

} // namespace shardlab::ui
