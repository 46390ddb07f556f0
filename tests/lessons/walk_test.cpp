#include "tests/ui/window_fixture.h"

#include "core/report/output_file.h"
#include "tests/support/child_process.h"
#include "tests/support/sandbox.h"
#include "ui/lesson/presenter.h"

#include <QScrollBar>
#include <QSignalSpy>

namespace ks::ui {
namespace {

using testing::HasSubstr;

/// The same kernels and lesson on little data and a sweep's two ends, since the walk is about the lesson.
ScenarioPtr shrunk(const Scenario& original) {
    auto scenario = std::make_shared<Scenario>(original);
    const std::set<std::string> sizes{"data_bytes", "elements", "items", "records", "teams", "volume", "hops"};
    for (Parameter& parameter : scenario->parameters) {
        std::vector<Expression>& stops = parameter.stops;
        if (stops.size() < 3)
            continue;
        const bool costly = sizes.contains(parameter.info.name) || parameter.info.name.ends_with("size") ||
                            (parameter.info.isSize() && parameter.info.name != "block_bytes");
        if (costly || parameter.info.name == scenario->sweep) {
            stops = {stops.front(), costly ? stops[1] : stops.back()};
            parameter.lastStop.reset();
            parameter.defaultValue = stops.front();
        }
    }
    return scenario;
}

class LessonWalk : public Window {
protected:
    LessonGuide& guide() { return window->experimentPage().lesson().guide(); }
    std::string pageText() {
        return window->experimentPage().lesson().text().toPlainText().remove(QChar(0x2060)).toStdString();
    }

    void predict() {
        EXPECT_TRUE(find<QWidget>("Result cover").isVisible());
        for (const QLabel* cover : window->findChildren<QLabel*>("Result cover"))
            EXPECT_FALSE(cover->text().isEmpty());
        EXPECT_THAT(pageText(), testing::Not(HasSubstr("Here ")));
        click("Guess 1");
        EXPECT_FALSE(find<QWidget>("Result cover").isVisible());
    }

    /// Clicks through the open lesson, and expects figures of `device` at each step.
    void walk(const std::string& device) {
        int predictions = 0;
        while (!guide().atEnd()) {
            const std::size_t before = guide().index();
            click("Next");
            ASSERT_EQ(guide().index(), before + 1);
            SCOPED_TRACE(session().scenario()->id + ": " + guide().page().title);
            ASSERT_FALSE(guide().mistake()) << guide().mistake()->located();
            ASSERT_FALSE(guide().page().missingExcerpt) << guide().page().missingExcerpt->located();
            if (!guide().page().step)
                continue;
            const bool asked = guide().asking();
            if (asked)
                predict();
            predictions += asked ? 1 : 0;
            ASSERT_TRUE(eventually([this] { return guide().observation() != nullptr; }));
            EXPECT_TRUE(guide().observation()->hasFigures) << guide().observation()->sentence;
            EXPECT_THAT(pageText(), HasSubstr("On " + device + '\n' + guide().observation()->sentence));
            EXPECT_EQ(pageText().find("predict") != std::string::npos, asked && guide().observation()->speedUp);
            EXPECT_NE(session().focusedPoint(), nullptr);
        }
        EXPECT_GE(predictions, 1);
        EXPECT_EQ(guide().page().title, "The explanation");
    }

    void expectLargeFigures(const Presenter& presenter) {
        SCOPED_TRACE(session().scenario()->id + ": " + guide().page().title);
        if (const auto* chart = presenter.findChild<QWidget*>("Step chart"); chart->isVisible()) {
            EXPECT_GE(chart->height(), presenter.height() / 2);
        }
        if (const auto* code = presenter.findChild<QTextBrowser*>("Lesson code"); code->isVisible()) {
            EXPECT_LE(code->document()->size().height(), code->height());
        }
        for (const QSlider* slider : presenter.findChildren<QSlider*>())
            EXPECT_TRUE(!slider->isVisible() || slider->height() >= 32);
    }

    Presenter& present() {
        press("F11");
        auto* presenter = qobject_cast<Presenter*>(QApplication::activeWindow());
        EXPECT_TRUE(eventually([&] { return (presenter = qobject_cast<Presenter*>(QApplication::activeWindow())); }));
        presenter->showNormal();
        presenter->resize(1280, 720);
        return *presenter;
    }
};

TEST_F(LessonWalk, EveryLessonLive) {
    launch(writeScale());
    session().setOptions({.targetSpread = 0.5, .budgetSeconds = 0.001});
    click("Sweep");
    for (const ScenarioPtr& experiment : builtInExperiments()) {
        session().open(shrunk(*experiment));
        allowToRun();
        walk(state->devices.chosen()->name);
    }
}

TEST_F(LessonWalk, EveryLessonFromEveryRecordingWithNoPlatform) {
    launchWithNoPlatform("gather");
    const QSignalSpy requests(&state->engine, &EngineClient::started);
    ASSERT_EQ(builtInRecordings().size(), 2);
    for (const RecordingPtr& recording : builtInRecordings()) {
        state->devices.replay(recording);
        EXPECT_THAT(find<QComboBox>("Device").currentText().toStdString(), testing::EndsWith(" (recorded)"));
        EXPECT_NE(session().profile(), nullptr);
        for (const ScenarioPtr& experiment : builtInExperiments()) {
            session().open(experiment);
            walk(recording->device().name);
        }
    }
    EXPECT_EQ(requests.count(), 0);
}

TEST_F(LessonWalk, FromALecturersOwnRecording) {
    const std::string scenario = writeScale();
    writeFile(scenario + "/lesson.md",
              "## Ask\r\n## Down\r\n```step\r\nset: sign=down\r\ncompare: twin at last with plain\r\n"
              "guess under 2: No\r\nguess: Yes\r\n```\r\n## The explanation\r\n");
    const std::string out = folder.filePath("recorded").toStdString();
    ASSERT_EQ(test::kernelscope({"record", scenario, "--point-budget", "0.01", "--out", out}).status, 0);
    launchWithNoPlatform(out + "/scale.json");
    walk(session().choices().device.name);
    EXPECT_THAT(session().run().device.name, testing::EndsWith(" (recorded)"));
}

TEST_F(LessonWalk, ShowsAMistakeAndTheTextAllTheSame) {
    const std::string scenario = writeScale();
    writeFile(scenario + "/lesson.md", "## Ask\nWhy?\n```step\nset: m=1\n```\n");
    launch(scenario);
    EXPECT_THAT(label("Lesson mistake").toStdString(), HasSubstr("scale/lesson.md:4: "));
    EXPECT_THAT(pageText(), HasSubstr("Why?"));
}

TEST_F(LessonWalk, ShowsTheLinesThatItDiscussesUntilTheyAreGone) {
    const std::string scenario = writeScale();
    const auto quote = [&](const std::string& text) {
        writeFile(scenario + "/lesson.md", "## Ask\nWhy?\n```excerpt\nfile: scale.cl\nafter: #endif\nfrom: " + text +
                                               "\n```\n```step\nset: sign=down\n```\n");
        launch(scenario);
    };
    quote("kernel void");
    EXPECT_THAT(pageText(), HasSubstr("scale.cl, line 5\nkernel void reference("));
    quote("#define");
    EXPECT_THAT(label("Lesson mistake").toStdString(), HasSubstr("lesson.md:6: '#define' is not in scale.cl."));
    EXPECT_TRUE(guide().page().step);
}

TEST(BuiltInLessons, EachShowsSomeCode) {
    for (const ScenarioPtr& experiment : builtInExperiments()) {
        std::size_t excerpts = 0;
        const Lesson lesson = loadLesson(*experiment);
        for (const LessonPage& page : lesson.pages) {
            excerpts += page.excerpts.size();
            EXPECT_FALSE(page.missingExcerpt) << experiment->id << ": " << page.title;
        }
        EXPECT_GE(excerpts, 1) << experiment->id;
    }
}

TEST_F(LessonWalk, PresentsEveryPageWithoutScrolling) {
    launchWithNoPlatform("gather");
    for (const ScenarioPtr& experiment : builtInExperiments()) {
        session().open(experiment);
        Presenter& presenter = present();
        const auto& text = *presenter.findChild<QTextBrowser*>("Lesson text");
        while (!guide().atEnd()) {
            QTest::keyClick(&presenter, guide().asking() ? Qt::Key_1 : Qt::Key_PageDown);
            QCoreApplication::sendPostedEvents(nullptr, QEvent::LayoutRequest);
            EXPECT_LE(text.document()->size().height(), text.height())
                << experiment->id << ": " << guide().page().title;
            EXPECT_GE(text.font().pixelSize(), 20) << experiment->id << ": " << guide().page().title;
            expectLargeFigures(presenter);
        }
        QTest::keyClick(&presenter, Qt::Key_Escape);
        ASSERT_TRUE(QTest::qWaitForWindowActive(window.get()));
    }
}

TEST_F(LessonWalk, PresenterObeysItsKeys) {
    launchWithNoPlatform("atomics");
    Presenter& presenter = present();
    const auto type = [&](std::initializer_list<Qt::Key> keys) {
        for (const Qt::Key key : keys)
            QTest::keyClick(&presenter, key);
    };
    type({Qt::Key_Right, Qt::Key_2, Qt::Key_Up, Qt::Key_Up, Qt::Key_V});
    EXPECT_EQ(guide().guessed(), 1);
    EXPECT_EQ(session().focus().variant, "tree");
    EXPECT_EQ(session().focus().settings.at("slots"), Value(4.0));
    type({Qt::Key_Space, Qt::Key_PageDown, Qt::Key_PageDown, Qt::Key_Left, Qt::Key_Right});
    EXPECT_EQ(session().focus().settings.at("bins"), Value(2.0));

    type({Qt::Key_D});
    ASSERT_TRUE(eventually([this] { return guide().observation() != nullptr; }));
    EXPECT_EQ(session().choices().device, builtInRecordings().back()->device());
    EXPECT_EQ(session().focus().settings.at("bins"), Value(2.0));
    type({Qt::Key_R});
    EXPECT_EQ(guide().index(), 0);
    EXPECT_EQ(session().focus().settings.at("bins"), Value(1.0));
    type({Qt::Key_Right});
    EXPECT_TRUE(guide().asking());
}

} // namespace
} // namespace ks::ui
