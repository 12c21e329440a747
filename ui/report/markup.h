#pragma once

#include "ui/report/report.h"

/// The report as HTML and as Markdown. Both draw figures, so they are only for the GUI thread. `breathe` is called
/// after each figure.
namespace shardlab::ui::report {

/// One file that loads nothing else.
[[nodiscard]] std::string toHtml(const Report& report, const std::function<void()>& breathe = {});

struct Markdown {
    std::string text;
    std::vector<std::pair<std::string, std::string>> images; ///< The name and the contents of each file.
};

/// It looks for its images in `folder`, beside itself.
[[nodiscard]] Markdown toMarkdown(const Report& report, const std::string& folder,
                                  const std::function<void()>& breathe = {});

} // namespace shardlab::ui::report
