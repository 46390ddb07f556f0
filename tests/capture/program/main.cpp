// A program to capture: `kernelscope-test-program CASE [ARGUMENT]`. Each case does something that applications do.

#include "tests/capture/program/host.h"

#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <fstream>
#include <map>
#include <sstream>
#include <thread>

namespace {

constexpr std::size_t count = Host::count;
constexpr const char* scaleSource = R"(
kernel void scale(global float* out, global const float* in, float factor) {
    out[get_global_id(0)] = factor * in[get_global_id(0)];
}
kernel void shift(global float* data) { data[get_global_id(0)] += 1; }
)";

std::string textOf(const std::string& path) {
    return (std::ostringstream() << std::ifstream(path, std::ios::binary).rdbuf()).str();
}

void scaleWith(const Host& host, const cl::Program& program) {
    const cl::Buffer out = host.buffer(std::vector<float>(count));
    const cl::Buffer in = host.buffer(Host::ramp());
    host.launch(Host::kernel(program, "scale", out, in, 2.5F), count, 64);
    host.print(out);
}

/// Sends its input again and waits after every launch. The factor is the number of the pass.
void loop(const Host& host, const std::string& passes) {
    constexpr std::size_t size = 32 * count;
    const cl::Program program = host.build(scaleSource);
    const std::vector<float> values = Host::ramp(size);
    const cl::Buffer out = host.buffer(std::vector<float>(size));
    const cl::Buffer in = host.buffer(values);
    for (int pass = 0; pass < std::stoi(passes); ++pass) {
        host.queue.enqueueWriteBuffer(in, CL_FALSE, 0, sizeof(float) * size, values.data());
        host.launch(Host::kernel(program, "scale", out, in, static_cast<float>(pass)), size, 64);
        host.queue.finish();
        host.launch(Host::kernel(program, "shift", out), size);
        host.queue.finish();
    }
    host.print(out);
    std::printf("queue properties %lu\n", host.queue.getInfo<CL_QUEUE_PROPERTIES>());
}

/// Sets its arguments once, and waits seldom. It prints the host's time for each launch, after the first thousand.
void repeat(const Host& host, const std::string& times) {
    constexpr int batch = 1000;
    const cl::Buffer out = host.buffer(std::vector<float>(count));
    const cl::Buffer in = host.buffer(Host::ramp());
    const cl::Kernel scale = Host::kernel(host.build(scaleSource), "scale", out, in, 2.5F);
    const int launches = std::stoi(times);
    auto start = std::chrono::steady_clock::now();
    for (int launch = 1; launch <= launches; ++launch) {
        host.launch(scale, count, 256);
        if (launch % batch == 0)
            host.queue.finish();
        start = launch == batch ? std::chrono::steady_clock::now() : start;
    }
    host.print(out);
    const std::string status = textOf("/proc/self/status");
    if (launches > batch) {
        std::printf("%g seconds for each launch, %d KiB at most\n",
                    std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count() /
                        (launches - batch),
                    std::stoi(status.substr(status.find("VmHWM:") + 6)));
    }
}

void large(const Host& host, const std::string& mebibytes) {
    const std::size_t bytes = std::stoul(mebibytes) << 20;
    const cl::Buffer data(host.context, CL_MEM_READ_WRITE, bytes);
    host.queue.enqueueFillBuffer(data, 3U, 0, bytes);
    const cl::Program program =
        host.build("kernel void mix_in(global uint* data) { data[get_global_id(0)] += get_global_id(0); }");
    host.launch(Host::kernel(program, "mix_in", data), bytes / 4, 256);
    host.print(data);
}

void values(const Host& host, const std::string& /*unused*/) {
    const cl::Program program = host.build(R"(
typedef struct { char tag; float2 gain; int steps[2]; } Params;
typedef struct { float4 at; int id; } Body;
typedef union { char small; int whole; } Either;
kernel void move(global Body* bodies, Params params, ulong big, float3 drift) {
    global Body* body = &bodies[get_global_id(0)];
    body->at += (float4)(params.gain.y * drift, params.steps[1]);
    body->id = params.tag + (int)(big % 1000) + get_global_id(0);
}
kernel void odd(global float* out, global const float* maybe, float limit, Either either, local float* tile) {
    const float table[] = TABLE;
    tile[get_local_id(0)] = get_global_id(0) + either.whole + table[1];
    barrier(CLK_LOCAL_MEM_FENCE);
    out[get_global_id(0)] = maybe ? 0 : fmin(limit, tile[get_local_id(0) ^ 1]);
}
kernel void clear(global float* out) { out[get_global_id(0)] = 0; }
kernel void settle(global float* out, global const float* in) {
    float sum = 0;
    for (int step = 0; step < 333; ++step)
        sum += in[get_global_id(0)] * 1e-8f + 1e-12f;
    out[get_global_id(0)] = in[get_global_id(0)] + sum;
}
kernel void total(global float* out) { out[0] = 1e9f; }
kernel void as_bytes(global uchar* out, global const uchar* in) {
    ((global float*)out)[get_global_id(0)] = sqrt(((global const float*)in)[get_global_id(0)]);
})",
                                           "-DTABLE={1,2}");
    const struct {
        cl_char tag;
        cl_float2 gain;
        std::array<cl_int, 2> steps;
    } params{-3, {{0.1F, 1e-7F}}, {4, 5}};
    const cl::Buffer bodies = host.buffer(Host::ramp(8 * count));
    host.launch(
        Host::kernel(program, "move", bodies, params, cl_ulong{0xFEDCBA9876543211}, cl_float3{{1e7F, -2e7F, 0.3F}}));

    const cl::Buffer out = host.buffer(Host::ramp());
    const cl::Kernel odd =
        Host::kernel(program, "odd", out, cl::Buffer(), INFINITY, 70000, cl::Local(32 * sizeof(float)));
    host.queue.enqueueNDRangeKernel(odd, 8, count / 2, 32);
    const cl::Buffer hidden = host.buffer(Host::ramp(), CL_MEM_HOST_NO_ACCESS);
    host.launch(Host::kernel(program, "as_bytes", out, hidden));
    host.launch(Host::kernel(program, "total", out), 1);
    host.launch(Host::kernel(program, "settle", host.buffer(Host::ramp()), hidden));
    host.launch(Host::kernel(program, "clear", host.buffer(Host::ramp())));
    host.print(out);
}

void aliases(const Host& host, const std::string& /*unused*/) {
    const cl::Program program = host.build(R"(
#define BODY { out[get_global_id(0)] = 3 * in[get_global_id(0)]; }
kernel void twice(global float* out, global const float* in) BODY
kernel void apart(global float* out, global const float* in) BODY
kernel void within(global float* out, global const float* in) BODY)");
    cl::Buffer whole = host.buffer(Host::ramp(4 * count));
    const auto quarter = [&](std::size_t index) {
        const cl_buffer_region region{index * count * sizeof(float), count * sizeof(float)};
        return whole.createSubBuffer(0, CL_BUFFER_CREATE_TYPE_REGION, &region);
    };
    const cl::Buffer second = quarter(1);
    const cl::Buffer last = quarter(3);
    host.launch(Host::kernel(program, "twice", whole, whole));
    host.launch(Host::kernel(program, "apart", second, last));
    host.launch(Host::kernel(program, "within", last, whole));
    host.print(last);
}

void images(const Host& host, const std::string& /*unused*/) {
    const cl::Program program = host.build(R"(
kernel void resample(write_only image2d_t out, read_only image2d_t in, sampler_t how) {
    const int2 at = (int2)(get_global_id(0), get_global_id(1));
    write_imagef(out, at, read_imagef(in, how, convert_float2(at) / 13.0f));
}
kernel void grey(global uchar* out, global const uchar* in) {
    out[get_global_id(0)] = convert_uchar_rte(0.7f * in[get_global_id(0)]);
}
kernel void layers(global float* out, read_only image2d_array_t stack, read_only image3d_t volume, read_only image1d_t row) {
    const int i = get_global_id(0);
    const int4 at = (int4)(i % 8, i / 8 % 8, i / 64, 0);
    out[i] = read_imagef(stack, at).y + read_imagef(volume, at).z + read_imagef(row, i).x;
})");
    std::vector<float> pixels = Host::ramp();
    std::vector<unsigned char> bytes(count);
    std::ranges::generate(bytes, [next = 0]() mutable { return static_cast<unsigned char>(next += 37); });
    const cl::ImageFormat floats(CL_RGBA, CL_FLOAT);
    const cl::Image2D in(host.context, CL_MEM_COPY_HOST_PTR, {CL_BGRA, CL_UNORM_INT8}, 32, 8, 0, bytes.data());
    const cl::Image2D out(host.context, CL_MEM_WRITE_ONLY, floats, 32, 8);
    const cl::Sampler how(host.context, CL_TRUE, CL_ADDRESS_REPEAT, CL_FILTER_LINEAR);
    host.launch(Host::kernel(program, "resample", out, in, how), {32, 8});

    const cl::Buffer dimmed = host.buffer(bytes);
    host.launch(Host::kernel(program, "grey", dimmed, dimmed));

    const cl::Image2DArray stack(host.context, CL_MEM_COPY_HOST_PTR, floats, 4, 8, 8, 0, 0, pixels.data());
    const cl::Image3D volume(host.context, CL_MEM_COPY_HOST_PTR, floats, 8, 8, 4, 0, 0, pixels.data());
    const cl::Image1D row(host.context, CL_MEM_COPY_HOST_PTR, floats, 256, pixels.data());
    const cl::Buffer sums = host.buffer(std::vector<float>(256));
    host.launch(Host::kernel(program, "layers", sums, stack, volume, row), 256);
    host.print(sums);
}

/// Both files have a function of one name, and the same macro with another value.
void linked(const Host& host, const std::string& /*unused*/) {
    const cl::Program header(host.context, "float bent(float x);\n");
    const cl::Program helper(host.context,
                             "static float own(float x) { return x + K; }\nfloat bent(float x) { return own(x); }\n");
    const cl::Program user(host.context, R"(#include "lib/bent.h"
static float own(float x) { return x * K; }
kernel void scale(global float* out, global const float* in, float factor) {
    out[get_global_id(0)] = factor * own(bent(in[get_global_id(0)]));
})");
    const char* name = "lib/bent.h";
    helper.compile("-DK=3");
    clCompileProgram(user(), 0, nullptr, "-DK=7", 1, &header(), &name, nullptr, nullptr);
    scaleWith(host, cl::linkProgram({helper, user}));
}

/// Each thread has a queue, and half of one buffer.
void threads(const Host& host, const std::string& /*unused*/) {
    const cl::Program program = host.build(scaleSource);
    const cl::Buffer data = host.buffer(Host::ramp());
    const auto work = [&](std::size_t offset) {
        const cl::CommandQueue own(host.context, host.device);
        const cl::Kernel shift = Host::kernel(program, "shift", data);
        // Neither offset is all zeros: PoCL 5.0 can abort when one kernel runs both with and without an offset.
        for (int pass = 0; pass < 200; ++pass)
            own.enqueueNDRangeKernel(shift, {offset, 1}, {count / 2, 1}, {64, 1});
        own.finish();
    };
    std::thread first(work, 0);
    work(count / 2);
    first.join();
    host.print(data);
}

void cached(const Host& host, const std::string& path) {
    try {
        const std::string saved = textOf(path);
        const cl::Program loaded(host.context, {host.device}, {{saved.begin(), saved.end()}});
        loaded.build();
        std::puts("from the cache");
        scaleWith(host, loaded);
    } catch (const cl::Error&) {
        const cl::Program built = host.build("// " + path + scaleSource);
        const std::vector<unsigned char> binary = built.getInfo<CL_PROGRAM_BINARIES>().front();
        std::ofstream(path, std::ios::binary) << std::string(binary.begin(), binary.end());
        scaleWith(host, built);
    }
}

void fromFile(const Host& host, const std::string& path) {
    scaleWith(host, host.build("#define BIAS 1\n" + textOf(path), "-I headers"));
}

/// Makes and releases buffers, so that its last ones have the handles of earlier ones.
void churn(const Host& host, const std::string& /*unused*/) {
    const cl::Program program = host.build(scaleSource);
    for (int pass = 0; pass < 50; ++pass)
        const std::array passing{host.buffer(Host::ramp()), host.buffer(Host::ramp())};
    scaleWith(host, program);
}

void shared(const Host& host, const std::string& /*unused*/) {
    void* data = clSVMAlloc(host.context(), CL_MEM_READ_WRITE, count * sizeof(float), 0);
    const cl::Kernel shift(host.build(scaleSource), "shift");
    clSetKernelArgSVMPointer(shift(), 0, data);
    host.launch(shift);
    host.queue.finish();
    clSVMFree(host.context(), data);
}

void gated(const Host& host, const std::string& /*unused*/) {
    cl::UserEvent gate(host.context);
    const std::vector<cl::Event> waits{gate};
    const cl::Buffer data = host.buffer(Host::ramp());
    host.queue.enqueueNDRangeKernel(Host::kernel(host.build(scaleSource), "shift", data), cl::NullRange, count,
                                    cl::NullRange, &waits);
    gate.setStatus(CL_COMPLETE);
    host.print(data);
}

/// For a CPU only.
void crash(const Host& host, const std::string& /*unused*/) {
    scaleWith(host, host.build(scaleSource));
    const cl::Buffer data = host.buffer(Host::ramp());
    const cl::Program program =
        host.build("kernel void stray(global float* data, long far) { data[far + get_global_id(0)] = 1; }");
    host.launch(Host::kernel(program, "stray", data, cl_long{1} << 44));
    host.print(data);
}

void waitForEver(const Host& host, const std::string& /*unused*/) {
    scaleWith(host, host.build(scaleSource));
    static_cast<void>(std::fputs("waiting\n", stderr));
    pause();
}

} // namespace

int main(int argc, char** argv) {
    const std::map<std::string, void (*)(const Host&, const std::string&)> cases{
        {"loop", loop},     {"repeat", repeat}, {"large", large},     {"values", values},    {"aliases", aliases},
        {"images", images}, {"linked", linked}, {"threads", threads}, {"cached", cached},    {"file", fromFile},
        {"svm", shared},    {"gated", gated},   {"crash", crash},     {"wait", waitForEver}, {"churn", churn}};
    if (argc > 1 && cases.contains(argv[1]))
        cases.at(argv[1])(Host(), argc > 2 ? argv[2] : "");
    else
        return 7;
}
